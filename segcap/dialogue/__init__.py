"""Questions about the scene: the knowledge base, the focus, and what goes to the model."""
