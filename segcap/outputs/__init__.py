"""What `segcap describe` prints and writes."""
