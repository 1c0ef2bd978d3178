# yaml-language-server: $schema=../../docs/schemas/deck.json
cards:
  - id: threshold_count
    cloze: Two bell curves with unequal variances have [[two thresholds or none]].
    note: Between those cases the prior-weighted curves touch at a single point.

  - id: equal_sds
    front: Why do two bells with equal SDs and different means have exactly one threshold?
    back: The squares cancel, so the log-odds is a sloping straight line.

  - id: wider_wins_tails
    front: Two normal classes have different variances. Which wins far from both means?
    back: The wider one, on both sides.

  - id: rare_class
    front: Two classes have equal SDs. Where does the threshold go as one class becomes rarer?
    back: Towards the rare class's own mean, and then beyond it.

  - id: midpoint
    cloze: With a shared covariance, the boundary passes midway between the means when [[the priors are equal]].

  - id: bayes_error
    cloze: For two classes, the Bayes error is the area under the [[lower]] of the two prior-weighted densities.

  - id: lda_covariance
    front: What does LDA assume about covariance?
    back: All the classes share one full matrix.
    note: It does not assume independent features.

  - id: qda_covariance
    front: What does QDA assume about covariance?
    back: Each class has a full matrix of its own.

  - id: naive_covariance
    front: What does Gaussian naive Bayes assume about covariance?
    back: Each class has a diagonal matrix of its own.

  - id: not_nested
    front: When is Gaussian naive Bayes a special case of LDA?
    back: Only when each feature's variance is shared by the classes.

  - id: pooling
    cloze: To pool a covariance, measure each row from [[the mean of its own class]].

  - id: pooling_weights
    cloze: The pooled covariance averages the class covariances, weighted by [[the class sizes]].

  - id: log_determinant
    front: When do the log determinants drop out of the log-odds?
    back: When the classes' determinants are equal, as they are with a shared covariance.

  - id: mahalanobis
    cloze: The quantity $(x - \mu)^\top \Sigma^{-1} (x - \mu)$ is the squared [[Mahalanobis]] distance from $x$ to $\mu$.
    note: In one dimension that distance is the number of SDs between them.

  - id: weight_and_noise
    front: Two independent features have the same gap between their class means. Which gets the larger weight?
    back: The one with less spread within the classes.

  - id: not_mean_difference
    front: Do LDA's weights have to point along the line that joins the class means?
    back: No. They turn towards directions in which the classes have little spread.

  - id: noise_cancelling
    front: How can LDA use a feature whose mean is the same in both classes?
    back: To cancel noise that it shares with a feature whose means do differ.

  - id: when_diagonal_is_free
    front: Besides the strength of a correlation, what decides how much accuracy is lost by ignoring it?
    back: The gap between the class means, above all its direction relative to the cloud.
