"""What people read: feedback pages, the class report, and the terminal."""
