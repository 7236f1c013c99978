"""What a person does in Parlour. It never draws: it hands pages to a front end, and gets actions back."""
