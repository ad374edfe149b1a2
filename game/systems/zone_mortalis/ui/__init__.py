"""Setting up Zone Mortalis, and editing its forces."""
