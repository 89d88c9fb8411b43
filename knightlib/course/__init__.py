"""What a student's notebook needs: its checks, its homework settings and its editions."""
