"""All that is said to a model, and the shapes of its answers."""
