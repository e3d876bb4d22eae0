"""What runs in the browser: the scripts, the style sheets and the still copy."""
