"""The full-screen terminal client, built on Textual."""
