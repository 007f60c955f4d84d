import type { Catalogue } from "./entry.ts";

/** Choosing and running an engine. */
export const ENGINES_ERRORS = {
  builtForAnotherSystem: {
    kind: "unavailable",
    terminal:
      "this copy of Interline was built for {built}, and this system is {here}; install it from its git URL, or run npm pack on such a system",
    en: "this copy of Interline was built for {built}, and this system is {here}",
    de: "diese Kopie von Interline wurde für {built} erstellt, dieses System ist aber {here}",
    fr: "cette copie d’Interline a été créée pour {built}, or ce système est {here}",
  },
  detectedLanguage: {
    kind: "unavailable",
    takesKindOfCause: true,
    terminal: "the text seems to be {language:language} (if not, give --from), and {cause:error}",
    en: "the text seems to be {language:language}, and {cause:error}",
    de: "der Text scheint auf {language:language} zu sein, und {cause:error}",
    fr: "le texte semble être en {language:language}, et {cause:error}",
  },
  detectedUnknownLanguage: {
    kind: "unavailable",
    terminal: "the text seems to be {language:language}, which has no model; if it is not, give --from",
    en: "the text seems to be {language:language}, which has no model; if it is not, choose its language",
    de: "der Text scheint auf {language:language} zu sein, wofür es kein Modell gibt; andernfalls wählen Sie seine Sprache",
    fr: "le texte semble être en {language:language}, langue sans modèle ; sinon, choisissez sa langue",
  },
  engineStopped: {
    kind: "bug",
    terminal: "the engine stopped ({how})",
    en: "the engine stopped unexpectedly",
    de: "die Übersetzungs-Engine wurde unerwartet beendet",
    fr: "le moteur s’est arrêté de façon inattendue",
  },
  gpuFailedCheck: {
    kind: "unavailable",
    terminal: "{provider} failed its self-check; use --device cpu",
    en: "the graphics card gives wrong results",
    de: "die Grafikkarte liefert falsche Ergebnisse",
    fr: "la carte graphique donne des résultats erronés",
  },
  interrupted: {
    kind: "interrupted",
    en: "interrupted",
    de: "abgebrochen",
    fr: "interrompu",
  },
  needsNewerSystem: {
    kind: "unavailable",
    terminal: "the translation engine cannot load; it needs {system} ({cause:error})",
    en: "the translation engine cannot load; it needs {system}",
    de: "die Übersetzung lässt sich nicht laden; sie braucht {system}",
    fr: "le moteur de traduction ne se charge pas ; il nécessite {system}",
  },
  needsVisualCpp: {
    kind: "unavailable",
    en: "the translation engine needs Microsoft's Visual C++ runtime; install it from {address}",
    de: "die Übersetzung braucht Microsofts Visual-C++-Laufzeit; installieren Sie sie von {address}",
    fr: "la traduction nécessite le runtime Visual C++ de Microsoft ; installez-le depuis {address}",
  },
  noGpu: {
    kind: "unavailable",
    terminal: "no working GPU was found; use --device cpu",
    en: "no working graphics card was found",
    de: "es wurde keine nutzbare Grafikkarte gefunden",
    fr: "aucune carte graphique utilisable n’a été trouvée",
  },
  noModelForPair: {
    kind: "unavailable",
    terminal: "no model for {from:language} to {to:language} is installed; run: interline models add {models}",
    en: "no model for {from:language} to {to:language} is installed",
    de: "es ist kein Modell von {from:language} nach {to:language} installiert",
    fr: "aucun modèle n’est installé pour le sens {from:language} → {to:language}",
  },
  pairNotInModel: {
    kind: "unavailable",
    en: "the model {model} does not translate {from:language} to {to:language}",
    de: "das Modell {model} übersetzt nicht von {from:language} nach {to:language}",
    fr: "le modèle {model} ne traduit pas dans le sens {from:language} → {to:language}",
  },
  unknownLanguage: {
    kind: "unavailable",
    terminal: 'no model for the language "{tag}" (known: {known})',
    en: 'there is no model for the language "{tag}"',
    de: "für die Sprache „{tag}“ gibt es kein Modell",
    fr: "il n’existe pas de modèle pour la langue « {tag} »",
  },
} as const satisfies Catalogue;
