"""Checks the browser's exercises with the engine, and finishes the tables of new ones."""
