"""The typed line's parser, and wording that several front ends share."""
