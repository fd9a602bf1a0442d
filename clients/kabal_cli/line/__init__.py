"""Line mode, for scripts and screen readers: it prints plain lines and reads typed words, with no cursor movement."""
