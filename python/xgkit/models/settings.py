"""The tuned numbers of the rating models, as ``scripts/tune_models.py`` found them.

Each is explained beside the kernel's field of the same name, under ``src/ratings``.
"""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Stakes:
    """The effect of having something to play for late in a season."""

    effect: float = 0.84
    title: float = 1.6
    place: float = 0.21
    reach: float = 2.3
    fade: float = 6.9


NO_STAKES = Stakes(effect=0.0)


@dataclass(frozen=True)
class DixonColesSettings:
    """The fit's weights and priors."""

    half_life: float = 200.0
    xg_weight: float = 0.63
    shrinkage: float = 1.0
    fits_rho: bool = True
    strength_precision: float = 3.0
    tempo_precision: float = 19.0
    newcomer_mean: float = -0.33
    xg_stretch: float = 0.31
    stakes: Stakes = Stakes()


@dataclass(frozen=True)
class DynamicSettings:
    """How the filter's ratings start, move and learn."""

    class_variance: float = 0.11
    class_daily: float = 7e-6
    class_summer: float = 0.029
    class_reversion: float = 0.26
    form_variance: float = 0.025
    form_days: float = 28.0
    newcomer_mean: float = -0.28
    newcomer_variance: float = 0.042
    tempo_variance: float = 0.02
    tempo_daily: float = 2.7e-05
    tempo_summer: float = 0.011
    tempo_carry: float = 0.8
    home_daily: float = 1e-5
    level_daily: float = 1.2e-05
    xg_weight: float = 0.71
    finishing: float = 0.09
    stretch: float = 1.17
    goals_stretch: float = 1.11
    tempo_stretch: float = 1.0
    damping: float = 0.2
    rho: float = -0.083
    odds_noise: float = 0.017
    odds_noise_growth: float = 0.9
    odds_tempo_noise: float = 0.0022
    odds_stakes: float = 0.5
    class_reaction: float = 0.014
    form_reaction: float = 0.013
    tempo_reaction: float = 0.014
    stakes: Stakes = Stakes()


DIXON_COLES = DixonColesSettings()
RESULTS = DynamicSettings()
MARKET = DynamicSettings(
    class_variance=0.24,
    class_summer=0.088,
    class_reversion=0.36,
    form_variance=0.028,
    form_days=84.0,
    newcomer_variance=0.24,
    tempo_daily=1e-05,
    tempo_summer=0.001,
    level_daily=8e-05,
    xg_weight=0.63,
    finishing=0.0,
    stretch=1.03,
    goals_stretch=1.01,
    damping=0.07,
    rho=-0.085,
    stakes=Stakes(effect=0.73),
)

# Tuning favours variances that let ratings move fast, and those make season forecasts too vague.
# A simulated season takes its uncertainty from these, at which its intervals are well calibrated.
RESULTS_UNCERTAINTY = replace(
    RESULTS, class_summer=0.012, form_variance=0.015, newcomer_variance=0.025
)
MARKET_UNCERTAINTY = replace(MARKET, class_variance=0.11, class_summer=0.01, newcomer_variance=0.02)
