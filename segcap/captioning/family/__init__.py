"""The papers' trainable captioners: a timm encoder, a pooling and a recurrent decoder."""
