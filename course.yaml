order:
  - warmup
  - bayes_rule
  - spam_table
  - smoothing
  - log_space
  - multinomial_mle
  - duplicated_features
  - ridge_duplicates
  - gaussian_nb
  - gaussian_boundaries
  - overconfidence
  - two_regimes
  - text_classifier

# Change the seed each term: it sets the hidden checks' data and the graded quizzes' numbers.
seed: 2027
