"""The screens. Each draws what it is given, and turns keys into requests."""
