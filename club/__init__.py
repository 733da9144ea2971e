"""What a club stores."""
