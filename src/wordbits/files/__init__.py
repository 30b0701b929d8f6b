"""`read_corpus`: a library reads each format as a sheet, whose rows and labels are then checked."""
