"""The parts that screens are built from, chiefly the table of cards."""
