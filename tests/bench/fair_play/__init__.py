"""The fair-play benchmark: scripted cheats and simulated honest players, put before the detector."""
