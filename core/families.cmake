# The families of schemes, in the order in which `latcrypt algorithms` lists them. Each has
# core/schemes/NAME/family.cpp and run.h, core/simd/NAME.cpp and cuda/kernels/NAME.cu, and its rows
# give NAME as their family. A HYBRID has only its folder: another family does its lattice half.
# An UNLISTED one has no Algorithm.
family(mldsa)
family(falcon)
family(ntrumls)
family(glp)
family(composite HYBRID)
family(xwing HYBRID)
family(mlkem)
family(ntru)
family(ntruprime)
family(saber)
family(ntruencrypt)
family(sha3 UNLISTED)
family(classical UNLISTED)
