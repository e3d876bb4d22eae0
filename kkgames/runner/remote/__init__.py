"""Using a student's objects, which live in a worker, from a judge that runs none of their code.

Plain data is copied (`forms`, `parcel`). Anything else stays with its owner, and the other end gets
a handle (`handles`). A `link` joins the two ends, which are `student` and `student_host`.
"""
