"""The tuned numbers of the rating models, as ``scripts/tune_models.py`` found them.

Each is explained beside the kernel's field of the same name, under ``src/ratings``.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Stakes:
    """The effect of having something to play for late in a season."""

    effect: float = 0.85
    title: float = 1.45
    place: float = 0.25
    reach: float = 2.2
    fade: float = 7.0


NO_STAKES = Stakes(effect=0.0)


@dataclass(frozen=True)
class DixonColesSettings:
    """The fit's weights and priors."""

    half_life: float = 200.0
    xg_weight: float = 0.7
    shrinkage: float = 1.0
    fits_rho: bool = True
    strength_precision: float = 4.0
    tempo_precision: float = 30.0
    newcomer_mean: float = -0.4
    xg_stretch: float = 0.25
    stakes: Stakes = NO_STAKES


@dataclass(frozen=True)
class DynamicSettings:
    """How the filter's ratings start, move and learn."""

    class_variance: float = 0.147
    class_daily: float = 7e-6
    class_summer: float = 0.034
    class_reversion: float = 0.23
    form_variance: float = 0.029
    form_days: float = 28.0
    newcomer_mean: float = -0.33
    newcomer_variance: float = 0.056
    tempo_variance: float = 0.02
    tempo_daily: float = 2e-5
    tempo_summer: float = 0.006
    tempo_carry: float = 0.8
    home_daily: float = 1e-5
    level_daily: float = 5e-6
    xg_weight: float = 0.76
    finishing: float = 0.16
    stretch: float = 1.16
    goals_stretch: float = 1.05
    tempo_stretch: float = 0.9
    rho: float = -0.075
    odds_noise: float = 0.019
    odds_noise_growth: float = 0.6
    odds_tempo_noise: float = 0.004
    class_reaction: float = 0.014
    form_reaction: float = 0.014
    tempo_reaction: float = 0.002
    stakes: Stakes = Stakes()


RESULTS = DynamicSettings()
MARKET = DynamicSettings(
    class_summer=0.06,
    form_variance=0.038,
    form_days=100.0,
    newcomer_variance=0.1,
    xg_weight=0.58,
    finishing=0.0,
    stretch=1.04,
    goals_stretch=1.04,
    rho=-0.07,
)
