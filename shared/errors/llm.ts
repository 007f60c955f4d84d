import type { Catalogue } from "./entry.ts";

/** Language models, in llama.cpp and on servers. */
export const LLM_ERRORS = {
  badServerAddress: {
    kind: "usage",
    en: "the server’s address is not valid; it looks like http://127.0.0.1:8080/v1",
    de: "die Adresse des Servers ist ungültig; sie hat die Form http://127.0.0.1:8080/v1",
    fr: "l’adresse du serveur n’est pas valide ; elle a la forme http://127.0.0.1:8080/v1",
  },
  cannotRunModel: {
    kind: "unavailable",
    en: "cannot run {model}: {cause:error}",
    de: "{model} lässt sich nicht ausführen: {cause:error}",
    fr: "impossible d’exécuter {model} : {cause:error}",
  },
  cannotUseServer: {
    kind: "unavailable",
    en: "cannot use the server {server}: {cause:error}",
    de: "der Server {server} lässt sich nicht verwenden: {cause:error}",
    fr: "impossible d’utiliser le serveur {server} : {cause:error}",
  },
  chooseGguf: {
    en: "choose one of its files, as in owner/name:Q8_0: {files}",
    de: "wählen Sie eine seiner Dateien in der Form inhaber/name:Q8_0: {files}",
    fr: "choisissez l’un de ses fichiers sous la forme auteur/nom:Q8_0 : {files}",
  },
  chooseServerModel: {
    kind: "usage",
    en: "name one of its models, as in {base}#MODEL: {models}",
    de: "nennen Sie eines seiner Modelle in der Form {base}#MODELL: {models}",
    fr: "indiquez l’un de ses modèles sous la forme {base}#MODÈLE : {models}",
  },
  ggufUnreadable: {
    terminal: "llama.cpp cannot load the model ({detail})",
    en: "it is damaged, or of a kind that is not known",
    de: "es ist beschädigt oder von unbekannter Art",
    fr: "il est endommagé ou d’un type inconnu",
  },
  keyRefused: {
    en: "it answered {status}; check the key in the variable INTERLINE_API_KEY",
    de: "er antwortete mit {status}; prüfen Sie den Schlüssel in der Variable INTERLINE_API_KEY",
    fr: "il a répondu {status} ; vérifiez la clé dans la variable INTERLINE_API_KEY",
  },
  languageUntold: { kind: "usage", terminal: "the language of {path} cannot be told; give --from and --to" },
  llamaMissing: {
    kind: "unavailable",
    terminal: "{model} needs llama.cpp, which is downloaded once; run: interline models add llama.cpp",
    en: "{model} needs llama.cpp; add the model again",
    de: "{model} braucht llama.cpp; fügen Sie das Modell erneut hinzu",
    fr: "{model} a besoin de llama.cpp ; ajoutez de nouveau le modèle",
  },
  llamaUnfit: {
    kind: "unavailable",
    en: "llama.cpp does not run on this computer; use a server instead",
    de: "llama.cpp läuft auf diesem Computer nicht; verwenden Sie stattdessen einen Server",
    fr: "llama.cpp ne fonctionne pas sur cet ordinateur ; utilisez plutôt un serveur",
  },
  modelHung: {
    en: "it was silent for {seconds:number} seconds",
    de: "es hat {seconds:number} Sekunden lang nicht geantwortet",
    fr: "il est resté muet pendant {seconds:number} secondes",
  },
  noChatTemplate: {
    en: "it has no chat template, so it takes no instructions",
    de: "es hat keine Chatvorlage und nimmt daher keine Anweisungen an",
    fr: "il n’a pas de modèle de dialogue et n’accepte donc pas d’instructions",
  },
  noCompletion: {
    en: "its answer is not that of an OpenAI-compatible server",
    de: "seine Antwort ist nicht die eines OpenAI-kompatiblen Servers",
    fr: "sa réponse n’est pas celle d’un serveur compatible OpenAI",
  },
  noModelFits: {
    kind: "unavailable",
    en: "no language model fits this computer’s {memory:bytes} of memory; a server can run one for it",
    de: "kein Sprachmodell passt in die {memory:bytes} Arbeitsspeicher dieses Computers; ein Server kann eines ausführen",
    fr: "aucun modèle de langue ne tient dans les {memory:bytes} de mémoire de cet ordinateur ; un serveur peut en exécuter un",
  },
  noWholeGguf: {
    en: "it has no GGUF file in one piece",
    de: "es hat keine GGUF-Datei in einem Stück",
    fr: "il n’a pas de fichier GGUF d’un seul tenant",
  },
  nothingToCompare: {
    kind: "usage",
    terminal: "both texts seem to be {language:language}; if not, give --from and --to",
  },
  rateLimited: {
    en: "it is busy for too long (it answered {status})",
    de: "er ist zu lange ausgelastet (Antwort {status})",
    fr: "il reste occupé trop longtemps (réponse {status})",
  },
  redirectRefused: {
    en: "it redirects to {host}, and text goes only to the server that you name",
    de: "er leitet zu {host} weiter, doch Text geht nur an den Server, den Sie angeben",
    fr: "il redirige vers {host}, or le texte ne va qu’au serveur que vous indiquez",
  },
  requestRefused: {
    terminal: "it answered {status}{detail}",
    en: "it answered {status}",
    de: "er antwortete mit {status}",
    fr: "il a répondu {status}",
  },
  secretInAddress: {
    kind: "usage",
    en: "a server’s address may hold no password and no query; put its key in the variable INTERLINE_API_KEY",
    de: "die Adresse eines Servers darf weder Passwort noch Parameter enthalten; der Schlüssel gehört in die Variable INTERLINE_API_KEY",
    fr: "l’adresse d’un serveur ne doit contenir ni mot de passe ni paramètre ; placez sa clé dans la variable INTERLINE_API_KEY",
  },
  tooLittleMemory: {
    en: "there is too little memory for it",
    de: "der Arbeitsspeicher reicht dafür nicht",
    fr: "la mémoire est insuffisante",
  },
  unevenLines: {
    kind: "usage",
    terminal:
      "{source} has {sources:number} lines, but {reference} has {references:number}; they must answer to each other line by line",
  },
} as const satisfies Catalogue;
