"""Speed Champions: toy cars on road plates, two dice a turn."""
