"""The rules of sport Mafia (S1 to S11). `steps` lists its phases."""
