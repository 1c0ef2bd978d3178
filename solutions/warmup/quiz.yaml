# yaml-language-server: $schema=../../docs/schemas/bank.json
questions:
  - id: more_tosses
    type: choice
    prompt: You keep $\alpha = 1$ and toss the coin a million times. Where does the smoothed rate end up?
    options:
      - text: Close to the share of heads seen.
        correct: true
      - text: Close to one half, whatever the coin.
        mistake: smoothing_never_fades
        feedback: Two imagined tosses count for little among a million real ones.
      - text: Midway between that share and one half.
        mistake: smoothing_has_fixed_weight
        feedback: Each toss has the same weight, real or imagined, and the real ones are far more.
    explanation: The number of imagined tosses is fixed, so their effect fades as the data grows.
    cards: [pseudo_count]
