"""What theories can be about: words, sentences, or the values of parameters themselves."""
