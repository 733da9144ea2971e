"""From uploaded files to stored hands."""
