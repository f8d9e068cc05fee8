# The size symbols that every entry can use. Their values differ from one another, so that a
# kernel that confuses two dimensions fails.
sizes:
  S: {small: [3, 4], large: [3, 5, 23]}
  N: {small: 3, large: 17}
  M: {small: 4, large: 19}
  K: {small: 5, large: 11}
  NB: {small: 2, large: 3}
  CH: {small: 3, large: 9}
  CO: {small: 2, large: 5}
  D: {small: 4, large: 6}
  H: {small: 5, large: 9}
  W: {small: 6, large: 11}
