"""A party as rows of a spreadsheet, on the way in and on the way out."""
