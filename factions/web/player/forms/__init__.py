"""Forms turn what is typed into the rules' JSON. What is legal is for the rules alone to say."""
