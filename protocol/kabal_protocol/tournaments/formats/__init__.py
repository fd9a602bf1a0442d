"""How each format of tournament scores. The server makes its tables with this, and anyone can check them with it."""
