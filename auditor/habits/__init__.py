"""`adhere bash`: reading the calls, and the files that it keeps."""
