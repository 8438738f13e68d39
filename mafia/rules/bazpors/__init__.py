"""The rules of Bazpors (B1 to B11). `steps` lists its phases, and `roles` has a file for each role."""
