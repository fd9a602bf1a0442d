"""Works out the evidence about one run. It does no I/O, and its searches are bounded by counts, not by time."""
