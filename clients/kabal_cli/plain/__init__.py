"""Line mode: no colour and no cursor movement, for scripts and screen readers."""
