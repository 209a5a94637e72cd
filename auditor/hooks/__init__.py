"""What a harness calls while a session is under way, and the installer that wires it in."""
