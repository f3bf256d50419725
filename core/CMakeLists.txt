add_library(latcrypt_core INTERFACE)
