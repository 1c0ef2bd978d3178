"""The way in and out of a learning management system: class lists, downloads and grade files."""
