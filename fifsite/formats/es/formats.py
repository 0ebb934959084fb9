# Spanish has both conventions. This one is misread in neither, and numbers in styles and SVG need the point.
DECIMAL_SEPARATOR = "."
THOUSAND_SEPARATOR = "\N{NO-BREAK SPACE}"
