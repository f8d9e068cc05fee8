known_failures:
  - op: range.step
    dtype: integer
    choice: step
    symptom: crash
    reason: truncates a step below 1 to zero for an integer dtype, and divides by it
  - op: arange.start_step
    torch: "<2.13"
    dtype: integer
    choice: step
    symptom: crash
    reason: truncates a step below 1 to zero for an integer dtype, and divides by it
