"""Reading scenario files, with a module for each section that needs one."""
