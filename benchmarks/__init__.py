"""What `segcap bench` times, and the baselines that it is timed against."""
