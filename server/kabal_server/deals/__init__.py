"""Certified deals: finding them, keeping a pool of them, and handing them out."""
