"""What one user has taught the engine, and the store that keeps it."""
