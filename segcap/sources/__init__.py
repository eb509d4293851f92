"""Images, folders, video, bags and live messages, all turned into `Frame`s."""
