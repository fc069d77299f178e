"""What a message or a rule asks for, and what it forbids."""
