"""The checks behind the lessons and the homework. They hold properties and cases."""
