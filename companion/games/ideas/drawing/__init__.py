"""The picture on the pages: `picture.py` works out what `picture.html` draws."""
