# Change the seed each term: it sets the hidden checks' data and the graded quizzes' numbers.
seed: 2027
