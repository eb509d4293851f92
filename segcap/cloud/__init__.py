"""Points, normals and planes from depth: shared by segmentation and geometry."""
