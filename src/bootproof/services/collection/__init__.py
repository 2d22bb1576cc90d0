"""What the files are: scanning, identifying and verifying them."""
