"""What a key starts: dialogs and work, step by step."""
