"""People: who is asking and what they may do, their devices, their inbox and their notices."""
