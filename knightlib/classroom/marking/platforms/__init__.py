"""A module for each platform. Its class has the few operations of `PlainFolder`."""
