"""What any program needs: starting processes, writing files safely, HTTP, pools and progress."""
