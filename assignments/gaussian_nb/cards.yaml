# yaml-language-server: $schema=../../docs/schemas/deck.json
cards:
  - id: stored_parameters
    front: What does a fitted Gaussian naive Bayes model store?
    back: A prior for each class, and a mean and a variance for each class and feature.
    note: No covariances, and none of the training rows.

  - id: parameter_shape
    cloze: With $K$ classes and $d$ features, the table of means has shape [[$(K, d)$]].
    note: Rows follow the sorted labels. A test with $K = d$ cannot tell this from its transpose.

  - id: ml_divisor
    cloze: The maximum-likelihood variance of $n$ values divides their sum of squared deviations by [[$n$]].
    note: Dividing by $n - 1$ gives the unbiased estimate, which is a different thing.

  - id: variance_not_sd
    front: A feature has variance $v$. What do you pass as the scale of SciPy's `norm`?
    back: The standard deviation, $\sqrt v$.

  - id: height_part
    front: Why can the term $-\tfrac12\ln(2\pi v)$ not be dropped from a Gaussian score?
    back: The variance differs between classes, so the term does not cancel. It charges a class for being wide.

  - id: distance_part
    cloze: A point $t$ standard deviations from the mean has a log density [[$t^2/2$]] below that at the mean.
    note: Distance measured in standard deviations is Mahalanobis distance.

  - id: logs_add
    cloze: A class's score is its log prior plus the [[sum of the log densities]] of the features.

  - id: density_above_one
    front: Can a log density be positive?
    back: Yes. Only the area under a density is 1, so a narrow bell rises above 1.

  - id: far_points
    front: Why compute a log density directly, and not as the logarithm of the density?
    back: Far from the mean the density rounds to 0, while its logarithm is an ordinary number.

  - id: label_not_index
    front: '`scores.argmax(axis=1)` gives column positions. What turns them into predictions?'
    back: Looking them up among the sorted labels, which need not be 0, 1, 2.

  - id: axis_aligned
    front: Strongly correlated data is fitted with Gaussian naive Bayes. Which way do the contours point?
    back: Along the coordinate axes, as for any other data.

  - id: straight_boundary
    cloze: The Gaussian naive Bayes boundary is flat when each feature has [[the same variance in both classes]].
    note: Different features may still have different variances, and the priors play no part.

  - id: constant_feature
    front: What goes wrong when a feature is constant within one class?
    back: Its fitted variance is 0, so the score divides by zero. It needs a variance floor.

  - id: floor_rule
    cloze: The usual variance floor is $\varepsilon$ times the [[largest whole-sample variance of any feature]].
    note: It is added to every class variance.

  - id: accuracy_is_weak
    front: Your classifier has the same accuracy as the library's. What should you compare to test it properly?
    back: The probabilities or the parameters. A wrong formula often picks the same labels.
